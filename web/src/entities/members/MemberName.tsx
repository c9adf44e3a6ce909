/** A member's avatar and name, on one line. */
import { Avatar } from "./Avatar";
import { useMembers } from "./queries";

export function MemberName({ id }: { id: string }) {
  const member = useMembers().get(id);
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <Avatar member={member} size="small" />
      <span className="truncate">{member?.display_name}</span>
    </span>
  );
}
