/** The frame of the form in which an admin gives a chat service's credentials. */
import type { ReactNode } from "react";
import { Form, type FieldReader } from "@/ui/Form";
import { Card, Section } from "@/ui/Page";
import { toast } from "@/ui/toast";
import { useText } from "./strings";

interface Props {
  hint: string;
  isSetUp: boolean;
  save: (field: FieldReader) => Promise<void>;
  children: ReactNode;
}

export function CredentialsForm({ hint, isSetUp, save, children }: Props) {
  const t = useText();
  return (
    <Section title={t("credentials")} text={hint}>
      <Card>
        <Form
          variant={isSetUp ? "plain" : "primary"}
          submit={t("connect")}
          action={save}
          onDone={(_, form) => {
            form.reset();
            toast(t("accepted"));
          }}
        >
          {children}
        </Form>
      </Card>
    </Section>
  );
}
