/** A button that opens the "Share with agents" dialog. */
import { Handshake } from "lucide-react";
import { lazy, useState } from "react";
import type { Conversation } from "@/api";
import { IconButton } from "@/ui/Button";
import { Lazy } from "@/ui/Lazy";
import { useText } from "./strings";

const GrantsDialog = lazy(() => import("./GrantsDialog"));

export function GrantsButton({ conversation }: { conversation: Conversation }) {
  const t = useText();
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={Handshake} label={t("shareWithAgents")} onClick={() => setOpen(true)} />
      <Lazy>
        {open && <GrantsDialog conversation={conversation} onClose={() => setOpen(false)} />}
      </Lazy>
    </>
  );
}
