/** A list of members that narrows as one types. */
import { useState, type ReactNode } from "react";
import type { Member } from "@/api";
import { SearchField } from "@/ui/fields";
import { Rows } from "@/ui/Page";
import { MemberRow } from "./MemberRow";
import { searchMembers } from "./search";
import { useText } from "./strings";

const MAX_SHOWN = 50;

export function MemberSearch(props: { among: Member[]; control: (member: Member) => ReactNode }) {
  const t = useText();
  const [typed, setTyped] = useState("");
  const found = searchMembers(props.among, typed).slice(0, MAX_SHOWN);
  return (
    <>
      <SearchField
        label={t("find")}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <Rows>
        {found.map((member) => (
          <MemberRow key={member.id} member={member}>
            {props.control(member)}
          </MemberRow>
        ))}
      </Rows>
      {found.length === 0 && <p className="text-sm text-faint">{t("nobody")}</p>}
    </>
  );
}
