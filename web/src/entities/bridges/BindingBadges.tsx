/** Badges for a channel's header, which warn that the channel is mirrored in a chat service. */
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Badge } from "@/ui/badges";
import { useServiceName } from "./names";
import { bindingsQuery, SERVICES, type Service } from "./queries";
import { useText } from "./strings";

export function BindingBadges({ channelId }: { channelId: string }) {
  return SERVICES.map((service) => (
    <BindingBadge key={service} service={service} channelId={channelId} />
  ));
}

function BindingBadge({ service, channelId }: { service: Service; channelId: string }) {
  const t = useText();
  const name = useServiceName(service);
  const bindings = useQuery(bindingsQuery(service)).data;
  const binding = bindings?.find(({ channel_id }) => channel_id === channelId);
  if (!binding) return null;
  const label = t(`${service}Mirror`, { name: binding.group_name });
  return (
    <Link
      to={`/settings/${service}`}
      title={label}
      aria-label={label}
      className="reach flex h-control shrink-0 items-center"
    >
      <Badge tone="warn">{name}</Badge>
    </Link>
  );
}
