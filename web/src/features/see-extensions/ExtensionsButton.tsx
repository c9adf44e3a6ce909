/** A button that shows an agent's own skills, MCP servers and secrets. */
import { lazy, useState } from "react";
import type { Agent } from "@/api";
import { Button } from "@/ui/Button";
import { Lazy } from "@/ui/Lazy";
import { useText } from "./strings";

const ExtensionsDialog = lazy(() => import("./ExtensionsDialog"));

export function ExtensionsButton({ agent }: { agent: Agent }) {
  const t = useText();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="quiet" onClick={() => setOpen(true)}>
        {t("open")}
      </Button>
      <Lazy>{open && <ExtensionsDialog agent={agent} onClose={() => setOpen(false)} />}</Lazy>
    </>
  );
}
