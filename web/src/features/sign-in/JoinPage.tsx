/** Where an invite leads. */
import { useLocation } from "@tanstack/react-router";
import { TextField } from "@/ui/fields";
import { Form } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { join, startAfresh } from "./actions";
import { Entrance, NewCredentials } from "./Entrance";
import { useText } from "./strings";

export function JoinPage() {
  const t = useText();
  const code = useLocation().hash;
  if (!code) {
    return (
      <Entrance title={t("joinTitle")}>
        <Note tone="bad" text={t("codeMissing")} />
      </Entrance>
    );
  }
  return (
    <Entrance title={t("joinTitle")} text={t("joinText")}>
      <Form
        wide
        submit={t("join")}
        action={(field) =>
          join({
            code,
            handle: field("handle").trim(),
            password: field("password"),
            display_name: field("display_name").trim() || null,
          })
        }
        onDone={() => startAfresh()}
      >
        <NewCredentials />
        <TextField
          name="display_name"
          label={t("displayName")}
          hint={t("optional")}
          maxLength={80}
          autoComplete="name"
        />
      </Form>
    </Entrance>
  );
}
