/** Shows the command that signs a machine in and connects it. */
import { useWorkspace } from "@/entities/workspace/queries";
import { CopyLine } from "@/ui/CopyLine";
import { Dialog } from "@/ui/Dialog";
import { Note } from "@/ui/Note";
import { useText } from "./strings";

const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])(:|$)/;

export default function AddMachineDialog(props: { token: string; onClose: () => void }) {
  const t = useText();
  const { url } = useWorkspace();
  return (
    <Dialog title={t("add")} onClose={props.onClose}>
      <p className="text-soft">{t("addHint")}</p>
      <CopyLine text={`ally login ${url} --token ${props.token} && ally daemon`} />
      <p className="text-sm text-faint">{t("addSecret")}</p>
      {LOOPBACK.test(url) && <Note tone="warn" text={t("addLoopback")} />}
    </Dialog>
  );
}
