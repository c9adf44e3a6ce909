/** The layout of the pages for signing in and joining. */
import { Languages } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { LANGUAGE_NAMES, LANGUAGE_TAGS, useLocale } from "@/i18n/locale";
import { Button } from "@/ui/Button";
import { AS_TYPED, TextField } from "@/ui/fields";
import logo from "@/ui/logo.svg";
import { TextWithCode } from "@/ui/TextWithCode";
import { useText } from "./strings";

export function SignInFrame(props: { title: string; text?: string; children: ReactNode }) {
  const other = useLocale().language === "en" ? "zh" : "en";
  useEffect(() => {
    document.title = props.title;
  }, [props.title]);
  return (
    <main className="grow overflow-y-auto">
      <div className="mx-auto flex max-w-104 flex-col items-center px-4 pt-[9dvh] pb-8 text-center">
        <img src={logo} alt="" className="size-11" />
        <h1 className="mt-5 text-xl font-semibold wrap-anywhere">{props.title}</h1>
        {props.text && (
          <p className="mt-2 text-balance wrap-anywhere text-soft">
            <TextWithCode text={props.text} />
          </p>
        )}
        <div className="mt-6 mb-4 flex w-full flex-col gap-4 rounded-xl border bg-surface p-6 text-start shadow-control">
          {props.children}
        </div>
        <Button
          variant="quiet"
          icon={Languages}
          lang={LANGUAGE_TAGS[other]}
          onClick={() => useLocale.setState({ language: other })}
        >
          {LANGUAGE_NAMES[other]}
        </Button>
      </div>
    </main>
  );
}

export function NewCredentials({ handle }: { handle?: string }) {
  const t = useText();
  return (
    <>
      <HandleField handle={handle} />
      <TextField
        name="password"
        type="password"
        label={t("password")}
        hint={t("passwordHint")}
        required
        minLength={8}
        autoComplete="new-password"
      />
    </>
  );
}

export function HandleField({ handle }: { handle?: string }) {
  const t = useText();
  return (
    <TextField
      name="handle"
      label={t("handle")}
      hint={t("handleHint")}
      defaultValue={handle}
      required
      autoFocus
      autoComplete="username"
      {...AS_TYPED}
    />
  );
}

export function DisplayNameField({ name }: { name?: string }) {
  const t = useText();
  return (
    <TextField
      name="display_name"
      label={t("displayName")}
      hint={t("optional")}
      defaultValue={name}
      maxLength={80}
      autoComplete="name"
    />
  );
}
