/** Shows the loaded steps of a transcript, with buttons where some are left out. */
import { ArrowDown, ArrowUp } from "lucide-react";
import { useRef } from "react";
import type { Step } from "@/api";
import { useErrorText } from "@/i18n/errors";
import { ActionButton } from "@/ui/ActionButton";
import { Note } from "@/ui/Note";
import { useViewState } from "@/ui/useViewState";
import { isGap, type Gap } from "./stepPages";
import { StepItem, StepList } from "./Steps";
import { useText } from "./strings";
import type { StepPages } from "./useStepPages";

const PAGES_AT_ONCE = 5;

/** Shows the steps, other than `except`, which the view shows in a place of its own. */
export function PagedSteps({ pages, except }: { pages: StepPages; except?: Step }) {
  const t = useText();
  const describeError = useErrorText();
  // After a reload, the reader stays where they have scrolled to since.
  const [reached, setReached] = useViewState<string>("linked-step");
  const reach = (item: HTMLElement | null) => {
    if (!item) return;
    item.scrollIntoView({ block: "start" });
    setReached(pages.linked);
  };
  const rows = pages.rows.filter((row) => row !== except);
  return (
    <>
      {pages.linkFailure && (
        <Note tone="warn" text={t("linkFailed", { why: describeError(pages.linkFailure) })} />
      )}
      {rows.length > 0 && (
        <StepList>
          {rows.map((row) =>
            isGap(row) ? (
              <GapItem key={row.pages[0]} gap={row} pages={pages} />
            ) : (
              <StepItem
                key={row.key}
                step={row}
                hasLink
                isLinked={row.key === pages.linked}
                ref={row.key === pages.linked && row.key !== reached ? reach : undefined}
              />
            ),
          )}
        </StepList>
      )}
    </>
  );
}

function GapItem({ gap, pages }: { gap: Gap; pages: StepPages }) {
  const t = useText();
  const own = useRef<HTMLLIElement>(null);

  /** Shows more steps. The step on one side of the gap stays in place, and they grow from it. */
  async function fill(more: number[], from: "above" | "below") {
    await pages.load(more);
    const step = own.current?.[from === "above" ? "previousElementSibling" : "nextElementSibling"];
    const top = step?.getBoundingClientRect().top ?? 0;
    pages.show(more);
    if (!step) return;
    step.parentElement?.closest("[tabindex]")?.scrollBy(0, step.getBoundingClientRect().top - top);
    const nearest = from === "above" ? step.nextElementSibling : step.previousElementSibling;
    if (nearest instanceof HTMLElement) nearest.focus({ preventScroll: true });
  }

  const isLong = gap.pages.length > PAGES_AT_ONCE;
  return (
    <li
      ref={own}
      className="my-1 flex flex-col items-center gap-2 rounded-lg border border-dashed p-3"
    >
      <p className="text-sm text-faint">{t("stepsLeftOut", { count: gap.count })}</p>
      <div className="flex flex-wrap justify-center gap-2">
        {isLong && (
          <>
            <ActionButton
              icon={ArrowDown}
              action={() => fill(gap.pages.slice(0, PAGES_AT_ONCE), "above")}
            >
              {t("laterSteps")}
            </ActionButton>
            <ActionButton
              icon={ArrowUp}
              action={() => fill(gap.pages.slice(-PAGES_AT_ONCE), "below")}
            >
              {t("earlierSteps")}
            </ActionButton>
          </>
        )}
        <ActionButton action={() => fill(gap.pages, "above")}>{t("allSteps")}</ActionButton>
      </div>
    </li>
  );
}
