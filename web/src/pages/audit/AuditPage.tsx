/** The audit log's page, for admins: who changed whose access, newest first. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { Lock, ScrollText } from "lucide-react";
import type { AuditEntry } from "@/api";
import { auditQuery } from "@/entities/audit/queries";
import { useConversations } from "@/entities/conversations/queries";
import { useMachines } from "@/entities/machines/queries";
import { Avatar } from "@/entities/members/Avatar";
import { useMe, useMembers } from "@/entities/members/queries";
import { useFormats } from "@/i18n/formats";
import { Page, Row, Rows, Section } from "@/ui/Page";
import { ShowMore } from "@/ui/ShowMore";
import { Empty } from "@/ui/states";
import { usePages } from "@/ui/usePages";
import { useActionText, useDetailText, useText } from "./strings";

export function AuditPage() {
  const t = useText();
  return (
    <Page title={t("title")}>
      {useMe().admin ? <Log /> : <Empty icon={Lock} title={t("adminOnly")} text={t("askOne")} />}
    </Page>
  );
}

function Log() {
  const t = useText();
  const pages = usePages("audit");
  const { items, has_more } = useSuspenseQuery(auditQuery(pages.count)).data;
  if (items.length === 0) return <Empty icon={ScrollText} title={t("none")} text={t("purpose")} />;
  return (
    <Section title={t("newestFirst")} text={t("purpose")}>
      {/* No row holds a control, so a keyboard needs this to scroll by. */}
      <div tabIndex={0} role="group" aria-label={t("title")} className="rounded-xl">
        <Rows>
          {items.map((entry) => (
            <AuditRow key={entry.id} entry={entry} />
          ))}
        </Rows>
      </div>
      {has_more && <ShowMore pages={pages} />}
    </Section>
  );
}

function AuditRow({ entry }: { entry: AuditEntry }) {
  const t = useActionText();
  const formats = useFormats();
  const nameOf = useNameOf();
  const action: string = entry.action;
  const names = { actor: nameOf(entry.actor_id), subject: nameOf(entry.subject_id), action };
  const details = useDetails(entry);
  return (
    <Row
      leading={<Avatar member={useMembers().get(entry.actor_id)} />}
      title={t(useActionText.has(action) ? action : "other", names)}
      detail={[formats.moment(entry.created_at), ...details].join(" · ")}
    />
  );
}

/** Returns an entry's details as phrases. One that has no phrase is shown as it is stored. */
function useDetails({ detail, subject_id }: AuditEntry): string[] {
  const t = useDetailText();
  const formats = useFormats();
  const nameOf = useNameOf();
  return Object.entries(detail)
    .filter(([, stored]) => stored)
    .map(([name, stored]) => {
      const value =
        name === "expires_at"
          ? formats.moment(stored)
          : formats.list(stored.split(" ").map(nameOf));
      const phrase = [`${name}_${stored}`, name].find(useDetailText.has);
      return phrase ? t(phrase, { value, subject: nameOf(subject_id) }) : `${name}=${value}`;
    });
}

/**
 * Returns a function that names a member, channel or machine by its id. One that the reader cannot
 * see stays an id.
 */
function useNameOf() {
  const members = useMembers();
  const channels = useConversations().filter(({ kind }) => kind === "channel");
  const machines = useMachines();
  return (id: string) => {
    const member = members.get(id);
    const channel = channels.find((each) => each.id === id);
    if (member) return `@${member.handle}`;
    return channel ? `#${channel.name}` : (machines.find((each) => each.id === id)?.name ?? id);
  };
}
