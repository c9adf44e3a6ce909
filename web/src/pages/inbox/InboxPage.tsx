/** The inbox page: what needs the signed-in person, and what they have marked done. */
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { CheckCheck, CircleCheck, History, Inbox } from "lucide-react";
import { markAllDone } from "@/entities/inbox/actions";
import { inboxQuery } from "@/entities/inbox/queries";
import { useMe } from "@/entities/members/queries";
import { ActionButton } from "@/ui/ActionButton";
import { ButtonLink } from "@/ui/Button";
import { Page, Rows } from "@/ui/Page";
import { ShowMore } from "@/ui/ShowMore";
import { Empty } from "@/ui/states";
import { usePages } from "@/ui/usePages";
import { PinContext, usePinned } from "@/ui/usePinned";
import { InboxRow, isUndelivered } from "./InboxRow";
import { useText } from "./strings";

export function InboxPage() {
  const t = useText();
  const { done = false } = useSearch({ from: "/workspace/inbox" });
  const waiting = useQuery(inboxQuery(useMe().id)).data?.items ?? [];
  const actions = done ? (
    <ButtonLink to="/inbox" variant="quiet" icon={Inbox}>
      {t("showWaiting")}
    </ButtonLink>
  ) : (
    <>
      <ButtonLink to="/inbox" search={{ done: true }} variant="quiet">
        {t("showDone")}
      </ButtonLink>
      {waiting.some(({ approval_id, kind }) => !approval_id && !isUndelivered(kind)) && (
        <ActionButton icon={CheckCheck} action={markAllDone}>
          {t("allDone")}
        </ActionButton>
      )}
    </>
  );
  return (
    <Page title={t(done ? "doneTitle" : "inbox")} actions={actions}>
      <InboxItems key={String(done)} done={done} />
    </Page>
  );
}

function InboxItems({ done }: { done: boolean }) {
  const t = useText();
  const pages = usePages(done ? "done" : "waiting");
  const { items, has_more } = useSuspenseQuery(inboxQuery(useMe().id, done, pages.count)).data;
  const shown = usePinned(items);
  if (shown.length === 0 && !has_more) {
    return done ? (
      <Empty icon={History} title={t("noneDone")} text={t("noneDoneHint")} />
    ) : (
      <Empty icon={CircleCheck} title={t("none")} text={t("noneHint")} />
    );
  }
  return (
    <>
      <Rows>
        {shown.map(({ item, pin }) => (
          <PinContext key={item.id} value={pin}>
            <InboxRow item={item} />
          </PinContext>
        ))}
      </Rows>
      {has_more && <ShowMore pages={pages} />}
    </>
  );
}
