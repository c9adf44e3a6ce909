/** The fields for when a scheduled task fires, with a preview of its next times. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ChangeEvent } from "react";
import type { When } from "@/api";
import { NextTimes } from "@/entities/schedules/NextTimes";
import { timesQuery } from "@/entities/schedules/queries";
import { useErrorText } from "@/i18n/errors";
import { useFormats } from "@/i18n/formats";
import { zonesWith } from "@/i18n/zones";
import { useDebounced } from "@/ui/debounce";
import { AS_TYPED, SelectField, TextField } from "@/ui/fields";
import { Note } from "@/ui/Note";
import { REPEATS, UNITS, whenOf, type Recurrence } from "./recurrence";
import { useText } from "./strings";

const DAYS = Array.from({ length: 31 }, (_, index) => String(index + 1));

interface Props {
  recurrence: Recurrence;
  onChange: (recurrence: Recurrence) => void;
}

export function RecurrenceFields({ recurrence, onChange }: Props) {
  const t = useText();
  const formats = useFormats();
  const { repeat, timezone } = recurrence;
  const zones = zonesWith(timezone);
  const when = whenOf(useDebounced(recurrence, 200));
  const bound = (name: keyof Recurrence) => ({
    label: t(name),
    value: recurrence[name],
    required: true,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      onChange({ ...recurrence, [name]: target.value }),
  });
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          {...bound("repeat")}
          options={REPEATS.map((each) => [each, t(`repeat_${each}`)])}
        />
        {repeat === "weekly" && <SelectField {...bound("weekday")} options={formats.weekdays()} />}
        {repeat === "monthly" && (
          <SelectField
            {...bound("day")}
            options={[...DAYS.map((day) => [day, day] as const), ["L", t("lastDay")]]}
          />
        )}
        {repeat === "interval" ? (
          <div className="grid grid-cols-2 gap-3">
            <TextField {...bound("count")} type="number" min={1} step="any" />
            <SelectField
              {...bound("unit")}
              options={(Object.keys(UNITS) as Recurrence["unit"][]).map((unit) => [unit, t(unit)])}
            />
          </div>
        ) : repeat === "once" ? (
          <TextField {...bound("moment")} type="datetime-local" max="9999-12-31T23:59" />
        ) : repeat === "cron" ? (
          <TextField {...bound("cron")} {...AS_TYPED} placeholder="0 18 * * 1-5" maxLength={400} />
        ) : (
          <TextField {...bound("time")} type="time" />
        )}
        <SelectField {...bound("timezone")} options={zones.map((zone) => [zone, zone])} />
      </div>
      {when && <Confirmation when={when} />}
    </>
  );
}

function Confirmation({ when }: { when: When }) {
  const describeError = useErrorText();
  const { data, error } = useQuery({ ...timesQuery(when), placeholderData: keepPreviousData });
  if (error) return <Note tone="warn" text={describeError(error)} />;
  return (
    <div role="status" className="min-h-24">
      {data && <NextTimes {...data} timezone={when.timezone} />}
    </div>
  );
}
