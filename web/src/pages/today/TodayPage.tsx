/** The app's home: what needs the signed-in person, what is running, and what has finished. */
import { Link } from "@tanstack/react-router";
import { AtSign, CircleCheck, ListTodo } from "lucide-react";
import type { ReactNode } from "react";
import type { Today } from "@/api";
import { clearFinished } from "@/entities/today/actions";
import { CostFigure } from "@/entities/usage/CostFigure";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { ButtonLink } from "@/ui/Button";
import { Page, Rows, Section } from "@/ui/Page";
import { PinContext, usePinned } from "@/ui/usePinned";
import { NeedRow } from "./NeedRow";
import { useText } from "./strings";
import { useToday } from "./useToday";
import { FinishedRow, RunningRow } from "./WorkRows";

export function TodayPage() {
  const t = useText();
  const allTasks = (
    <ButtonLink to="/tasks" variant="quiet" icon={ListTodo}>
      {t("allTasks")}
    </ButtonLink>
  );
  return (
    <Page title={t("today")} actions={allTasks}>
      <Sections />
    </Page>
  );
}

function Sections() {
  const t = useText();
  const today = useToday();
  return (
    <>
      <Summary today={today} />
      <Needs today={today} />
      {today.running.length > 0 && (
        <Section title={t("running")}>
          <Rows>
            {today.running.map((row) => (
              <RunningRow key={row.run.id} row={row} />
            ))}
          </Rows>
        </Section>
      )}
      <Finished today={today} />
      {today.has_more && <p className="text-sm text-faint">{t("hasMore")}</p>}
    </>
  );
}

function Summary({ today: { needs_you, running, finished, used, since } }: { today: Today }) {
  const t = useText();
  const formats = useFormats();
  return (
    <div className="flex flex-col gap-2">
      <dl className="flex rounded-xl border bg-sunken py-3 md:py-4">
        <Figure label={t("needsYou")}>{needs_you.length}</Figure>
        <Figure label={t("running")}>{running.length}</Figure>
        <Figure label={t("finished")}>{finished.length}</Figure>
        {used && (
          <Figure label={t("cost")}>
            <Link to="/usage" className="reach hover:text-accent">
              <CostFigure cost={used.cost} />
            </Link>
          </Figure>
        )}
      </dl>
      <p className="text-xs text-faint">{t("since", { time: formats.recent(since) })}</p>
    </div>
  );
}

function Figure({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="flex grow flex-col-reverse items-center px-1.5 not-first:border-s md:basis-0 md:items-start md:px-5">
      <dt className="text-xs text-faint">{label}</dt>
      <dd className="font-semibold tabular-nums sm:text-xl">{children}</dd>
    </div>
  );
}

function Needs({ today: { needs_you, mentions } }: { today: Today }) {
  const t = useText();
  const shown = usePinned(needs_you);
  return (
    <Section title={t("needsYou")}>
      <Rows>
        {shown.map(({ item, pin }) => (
          <PinContext key={item.id} value={pin}>
            <NeedRow need={item} />
          </PinContext>
        ))}
      </Rows>
      {shown.length === 0 && (
        <p className="flex items-center gap-2.5 rounded-xl border px-3.5 py-4 text-soft">
          <CircleCheck className="size-5 text-good" />
          {t("nothingNeeded")}
        </p>
      )}
      {mentions > 0 && (
        <ButtonLink to="/inbox" variant="quiet" icon={AtSign} className="self-start">
          {t("mentions", { count: mentions })}
        </ButtonLink>
      )}
    </Section>
  );
}

function Finished({ today: { finished, as_of } }: { today: Today }) {
  const t = useText();
  return (
    <section aria-label={t("finished")} className="flex flex-col gap-3">
      <div className="flex h-5 items-center justify-between">
        <h2 className="font-semibold">{t("finished")}</h2>
        {finished.length > 0 && (
          <ActionButton variant="quiet" action={() => clearFinished(as_of)}>
            {t("clear")}
          </ActionButton>
        )}
      </div>
      <Rows>
        {finished.map((row) => (
          <FinishedRow key={row.task_id ?? row.run?.id} row={row} />
        ))}
      </Rows>
      {finished.length === 0 && <p className="text-sm text-faint">{t("nothingFinished")}</p>}
    </section>
  );
}
