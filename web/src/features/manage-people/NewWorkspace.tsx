/** A button that creates another workspace, and shows the link that signs in to it. */
import { useState } from "react";
import type { Link } from "@/api";
import { createWorkspace } from "@/entities/members/actions";
import { OneTimeLink } from "@/entities/members/OneTimeLink";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { TextField } from "@/ui/fields";
import { Form } from "@/ui/Form";
import { useText } from "./strings";

export function NewWorkspace() {
  const t = useText();
  const [open, setOpen] = useState(false);
  const [link, setLink] = useState<Link>();
  const close = () => {
    setOpen(false);
    setLink(undefined);
  };
  return (
    <>
      <Button onClick={() => setOpen(true)}>{t("newWorkspace")}</Button>
      {open && (
        <Dialog title={t("newWorkspace")} onClose={close}>
          {link ? (
            <OneTimeLink link={link} purpose={t("workspaceUse")} />
          ) : (
            <Form
              submit={t("create")}
              action={(field) => createWorkspace(field("name").trim())}
              onDone={setLink}
              onCancel={close}
            >
              <TextField name="name" label={t("workspaceName")} required maxLength={80} />
            </Form>
          )}
        </Dialog>
      )}
    </>
  );
}
