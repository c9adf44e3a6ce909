/** A member as a row in a list. Its children are the row's controls. */
import type { ReactNode } from "react";
import type { Member } from "@/api";
import { Badge } from "@/ui/badges";
import { Row } from "@/ui/Page";
import { Avatar } from "./Avatar";
import { useText } from "./strings";

export function MemberRow({ member, children }: { member: Member; children?: ReactNode }) {
  const t = useText();
  return (
    <Row
      leading={<Avatar member={member} />}
      title={
        <>
          {member.display_name}
          {member.kind === "agent" && <Badge>{t("agent")}</Badge>}
          {member.admin && <Badge>{t("admin")}</Badge>}
          {!member.active && <Badge tone="warn">{t("deactivated")}</Badge>}
        </>
      }
      detail={`@${member.handle}`}
    >
      {children}
    </Row>
  );
}
