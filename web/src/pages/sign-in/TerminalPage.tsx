/** The page where a person types the code that `ally login` shows. */
import { useState } from "react";
import { useMe } from "@/entities/members/queries";
import { useWorkspace } from "@/entities/workspace/queries";
import { confirmTerminal } from "@/features/sign-in/actions";
import { TextField } from "@/ui/fields";
import { Form } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { Card, Page } from "@/ui/Page";
import { useText } from "./strings";

export function TerminalPage() {
  const t = useText();
  const [done, setDone] = useState(false);
  const who = { handle: useMe().handle, workspace: useWorkspace().name };
  return (
    <Page title={t("terminalTitle")}>
      {done ? (
        <Note tone="good" text={t("terminalDone")} />
      ) : (
        <Card>
          <Form
            submit={t("confirm")}
            action={(field) => confirmTerminal(field("code"))}
            onDone={() => setDone(true)}
          >
            <TextField
              name="code"
              label={t("code")}
              hint={t("codeHint")}
              placeholder="XXXX-XXXX"
              autoCapitalize="characters"
              spellCheck={false}
              required
              autoFocus
            />
            <Note tone="warn" text={t("terminalWarning", who)} />
          </Form>
        </Card>
      )}
    </Page>
  );
}
