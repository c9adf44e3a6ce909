/** A link to a conversation of which only the ids are known. */
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { useMe } from "@/entities/members/queries";
import { linkTo, type Whereabouts } from "./links";
import { useWhere } from "./names";
import { conversationQuery } from "./queries";

export function PlaceLink({ home_id, conversation_id }: Whereabouts) {
  const where = useWhere();
  const below = useQuery({
    ...conversationQuery(conversation_id, useMe().id),
    enabled: conversation_id !== home_id,
  }).data;
  const place = { home_id, conversation_id, root_id: below?.root_id };
  return (
    <Link {...linkTo(place)} className="aside-link">
      {where(place)}
    </Link>
  );
}
