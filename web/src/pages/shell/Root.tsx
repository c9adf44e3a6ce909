/**
 * The root component around every page, signed in or not, and the pages for an error or a wrong
 * URL.
 */
import { useQuery } from "@tanstack/react-query";
import { Outlet } from "@tanstack/react-router";
import { Compass } from "lucide-react";
import { useLayoutEffect } from "react";
import { serverQuery } from "@/entities/workspace/queries";
import { LANGUAGE_TAGS, useLocale } from "@/i18n/locale";
import { ButtonLink } from "@/ui/Button";
import { Empty, Failed } from "@/ui/states";
import { TextWithCode } from "@/ui/TextWithCode";
import { applyTheme, useTheme } from "@/ui/theme";
import { Toaster } from "@/ui/Toaster";
import { useText } from "./strings";
import { useFitAboveKeyboard } from "./useFitAboveKeyboard";

export function Root() {
  const banner = useQuery(serverQuery).data?.banner;
  const { theme } = useTheme();
  const { language } = useLocale();
  useLayoutEffect(() => {
    applyTheme(theme);
    document.documentElement.lang = LANGUAGE_TAGS[language];
  }, [theme, language]);
  useFitAboveKeyboard();

  return (
    <div className="flex h-(--room) flex-col">
      {banner && (
        <p
          role="note"
          className="bg-warn-wash px-4 py-1 text-center text-xs font-medium wrap-anywhere text-warn"
        >
          <TextWithCode text={banner} />
        </p>
      )}
      <Outlet />
      <Toaster />
    </div>
  );
}

export function AppError({ error }: { error: unknown }) {
  return <Failed error={error} retry={() => location.reload()} />;
}

export function NoSuchPage() {
  const t = useText();
  return (
    <Empty icon={Compass} title={t("noSuchPage")} text={t("checkAddress")}>
      <ButtonLink to="/">{t("goToStart")}</ButtonLink>
    </Empty>
  );
}
