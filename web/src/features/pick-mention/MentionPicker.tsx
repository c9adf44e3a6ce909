/** The list of members that opens above a text box while a mention is typed. */
import { Megaphone } from "lucide-react";
import { Avatar } from "@/entities/members/Avatar";
import { Badge } from "@/ui/badges";
import { Suggestions } from "@/ui/Suggestions";
import type { Option } from "./options";
import { useText } from "./strings";
import type { Picker } from "./useMentionPicker";

export function MentionPicker({ picker }: { picker: Picker }) {
  const t = useText();
  return (
    <Suggestions {...picker} label={t("mentions")}>
      {(option) => <OptionContent option={option} />}
    </Suggestions>
  );
}

function OptionContent({ option }: { option: Option }) {
  const t = useText();
  if (!("member" in option)) {
    return (
      <>
        <Megaphone className="mx-0.5 text-faint" />
        <span className="font-medium">@{option.handle}</span>
        <span className="truncate text-sm text-faint">{t(option.handle)}</span>
      </>
    );
  }
  const { member, present } = option;
  return (
    <>
      <Avatar member={member} size="small" />
      <span className="truncate font-medium">{member.display_name}</span>
      <span className="flex-1 truncate text-sm text-faint">@{member.handle}</span>
      {!present && <span className="truncate text-xs text-faint">{t("notHere")}</span>}
      {member.kind === "agent" && <Badge>{t("agent")}</Badge>}
    </>
  );
}
