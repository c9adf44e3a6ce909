/** In a channel's header: that a Feishu group sees what is said here. */
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { defineText } from "@/i18n/text";
import { Badge } from "@/ui/badges";
import { bindingsQuery } from "./queries";

// Apart from the page's strings, which every first paint would otherwise load.
const useText = defineText("feishuBinding", {
  feishu: { en: "Feishu", zh: "飞书" },
  mirrored: { en: "Mirrored in the Feishu group {{name}}", zh: "已镜像到飞书群 {{name}}" },
});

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
