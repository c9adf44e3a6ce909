/** The buttons in a thread's header: follow it, list who takes part, and share it with agents. */
import { Bell, BellRing, Users } from "lucide-react";
import { lazy, useState } from "react";
import type { Conversation } from "@/api";
import { setFollowing } from "@/entities/conversations/actions";
import { useMe } from "@/entities/members/queries";
import { GrantsButton } from "@/features/share-with-agents/GrantsButton";
import { ActionButton } from "@/ui/ActionButton";
import { IconButton } from "@/ui/Button";
import { Lazy } from "@/ui/Lazy";
import { useText } from "./strings";

const ParticipantsDialog = lazy(() => import("@/features/manage-conversation/ParticipantsDialog"));

export function ThreadControls({ thread, home }: { thread: Conversation; home: Conversation }) {
  const t = useText();
  const me = useMe();
  const [listing, setListing] = useState(false);
  const { following } = thread;
  return (
    <>
      <ActionButton
        variant="quiet"
        icon={following ? BellRing : Bell}
        aria-label={t(following ? "unfollow" : "follow")}
        className={following ? "*:text-accent" : undefined}
        action={() => setFollowing(thread, me.id, !following)}
      />
      <IconButton icon={Users} label={t("participants")} onClick={() => setListing(true)} />
      <GrantsButton conversation={thread} />
      <Lazy>
        {listing && (
          <ParticipantsDialog thread={thread} home={home} onClose={() => setListing(false)} />
        )}
      </Lazy>
    </>
  );
}
