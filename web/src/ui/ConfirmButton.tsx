/** A button for an action that cannot be undone. It says what will happen, and asks first. */
import { useState } from "react";
import { Button, type ButtonProps } from "./Button";
import { FormDialog } from "./FormDialog";
import { TextWithCode } from "./TextWithCode";

interface Props extends ButtonProps {
  children: string;
  question: string;
  consequence: string;
  dismiss?: string;
  action: () => Promise<unknown>;
}

export function ConfirmButton({ question, consequence, dismiss, action, ...button }: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button onClick={() => setAsking(true)} {...button} />
      {asking && (
        <FormDialog
          title={question}
          submit={button.children}
          dismiss={dismiss}
          variant="danger"
          action={action}
          onClose={() => setAsking(false)}
        >
          <p className="text-soft">
            <TextWithCode text={consequence} />
          </p>
        </FormDialog>
      )}
    </>
  );
}
