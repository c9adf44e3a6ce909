/** A button that creates a token for a new machine, and shows the command that uses it. */
import { Plus } from "lucide-react";
import { lazy, useState } from "react";
import { createToken } from "@/entities/tokens/actions";
import { ActionButton } from "@/ui/ActionButton";
import { Lazy } from "@/ui/Lazy";
import { useText } from "./strings";

const AddMachineDialog = lazy(() => import("./AddMachineDialog"));

export function AddMachine() {
  const t = useText();
  const [token, setToken] = useState<string>();
  const issue = async () => setToken((await createToken({ name: t("tokenName") })).token);
  return (
    <>
      <ActionButton variant="primary" icon={Plus} action={issue}>
        {t("add")}
      </ActionButton>
      <Lazy>{token && <AddMachineDialog token={token} onClose={() => setToken(undefined)} />}</Lazy>
    </>
  );
}
