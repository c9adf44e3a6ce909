/** Shows the command that signs a machine in and connects it. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { addressQuery } from "@/entities/workspace/address";
import { CopyLine } from "@/ui/CopyLine";
import { Dialog } from "@/ui/Dialog";
import { Note } from "@/ui/Note";
import { useText } from "./strings";

export default function AddMachineDialog(props: { token: string; onClose: () => void }) {
  const t = useText();
  const { url, local_only } = useSuspenseQuery(addressQuery).data;
  return (
    <Dialog title={t("add")} onClose={props.onClose}>
      <p className="text-soft">{t("addHint")}</p>
      <CopyLine text={`ally login ${url} --token ${props.token} && ally daemon`} />
      <p className="text-sm text-faint">{t("addSecret")}</p>
      {local_only && <Note tone="warn" text={t("addLoopback")} />}
    </Dialog>
  );
}
