import { CalendarClock } from "lucide-react";
import { formatsFor } from "@/i18n/formats";
import { LANGUAGE_TAGS, useLocale } from "@/i18n/locale";
import { useText } from "./strings";

/** Shows a schedule's description and its next times, in the zone that the description names. */
export function NextTimes(props: {
  description: string;
  times: string[];
  timezone?: string | null;
}) {
  const t = useText();
  const { language, timezone } = useLocale();
  const formats = formatsFor(LANGUAGE_TAGS[language], props.timezone ?? timezone);
  return (
    <div className="flex gap-2.5 rounded-lg border bg-sunken px-3 py-2.5 text-sm">
      <CalendarClock className="mt-0.5 text-faint" />
      <div className="min-w-0 wrap-anywhere">
        <p className="font-medium">{props.description}</p>
        <ol aria-label={t("nextTimes")} className="text-soft tabular-nums empty:hidden">
          {props.times.map((time) => (
            <li key={time}>{formats.moment(time)}</li>
          ))}
        </ol>
      </div>
    </div>
  );
}
