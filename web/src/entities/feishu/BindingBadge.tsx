/** A badge for a channel's header, which warns that the channel is mirrored in a Feishu group. */
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Badge } from "@/ui/badges";
import { bindingsQuery } from "./queries";
import { useText } from "./strings";

export function BindingBadge({ channelId }: { channelId: string }) {
  const t = useText();
  const binding = useQuery(bindingsQuery).data?.find(({ channel_id }) => channel_id === channelId);
  if (!binding) return null;
  const label = t("mirrored", { name: binding.group_name });
  return (
    <Link
      to="/settings/feishu"
      title={label}
      aria-label={label}
      className="reach flex h-control shrink-0 items-center"
    >
      <Badge tone="warn">{t("feishu")}</Badge>
    </Link>
  );
}
