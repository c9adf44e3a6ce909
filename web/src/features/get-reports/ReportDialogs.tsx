/**
 * The dialogs that show a report as it stands now, and turn the daily and weekly ones on and off.
 */
import { useSuspenseQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Period, Subscription, Task } from "@/api";
import { subscribe, unsubscribe } from "@/entities/reports/actions";
import { reportQuery, subscriptionsQuery, type ReportSubject } from "@/entities/reports/queries";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { Boundary } from "@/ui/Boundary";
import { Dialog } from "@/ui/Dialog";
import { SelectField } from "@/ui/fields";
import { Markdown } from "@/ui/markdown/Markdown";
import { Row, Rows } from "@/ui/Page";
import { useText } from "./strings";

const PERIODS: Period[] = ["daily", "weekly"];
const HOURS = Array.from(
  { length: 24 },
  (_, hour) => [String(hour), `${String(hour).padStart(2, "0")}:00`] as const,
);

export function TaskReportDialog({ task, onClose }: { task: Task; onClose: () => void }) {
  const t = useText();
  return (
    <Dialog title={t("report")} onClose={onClose}>
      <Boundary>
        <CurrentReport subject={{ task_id: task.id }} />
      </Boundary>
    </Dialog>
  );
}

export function ReportsDialog({
  subject,
  onClose,
}: {
  subject: ReportSubject;
  onClose: () => void;
}) {
  const t = useText();
  const [shown, setShown] = useState<Period>("daily");
  return (
    <Dialog title={t("reports")} onClose={onClose}>
      <p className="text-sm text-faint">
        {t("project_id" in subject ? "projectHint" : "channelHint")}
      </p>
      <Boundary>
        <Rows>
          {PERIODS.map((period) => (
            <SubscriptionRow key={period} subject={subject} period={period} />
          ))}
        </Rows>
      </Boundary>
      <SelectField
        label={t("now")}
        options={PERIODS.map((period) => [period, t(`past_${period}`)])}
        value={shown}
        onChange={({ target }) => setShown(target.value as Period)}
      />
      <Boundary>
        <CurrentReport subject={subject} period={shown} />
      </Boundary>
    </Dialog>
  );
}

function SubscriptionRow({ subject, period }: { subject: ReportSubject; period: Period }) {
  const t = useText();
  const formats = useFormats();
  const [hour, setHour] = useState(18);
  const [weekday, setWeekday] = useState(5);
  const on = useSuspenseQuery(subscriptionsQuery).data.find(
    (each) => each.period === period && isAbout(each, subject),
  );
  return (
    <Row
      title={t(period)}
      detail={on ? t("next", { time: formats.moment(on.next_run_at) }) : t("off")}
    >
      {!on && period === "weekly" && (
        <SelectField
          hideLabel
          label={t("weekday")}
          options={formats.weekdays("short")}
          value={weekday}
          onChange={({ target }) => setWeekday(Number(target.value))}
        />
      )}
      {!on && (
        <SelectField
          hideLabel
          label={t("hour")}
          options={HOURS}
          value={hour}
          onChange={({ target }) => setHour(Number(target.value))}
        />
      )}
      <ActionButton
        className="h-9"
        action={() => (on ? unsubscribe(on.id) : subscribe({ ...subject, period, hour, weekday }))}
      >
        {t(on ? "turnOff" : "turnOn")}
      </ActionButton>
    </Row>
  );
}

function CurrentReport({
  subject,
  period,
}: {
  subject: ReportSubject | { task_id: string };
  period?: Period;
}) {
  const t = useText();
  const { text } = useSuspenseQuery(reportQuery(subject, period)).data;
  return text ? <Markdown text={text} /> : <p className="text-sm text-faint">{t("nothing")}</p>;
}

function isAbout({ project_id, conversation_id }: Subscription, subject: ReportSubject): boolean {
  return "project_id" in subject
    ? project_id === subject.project_id
    : project_id === null && conversation_id === subject.conversation_id;
}
