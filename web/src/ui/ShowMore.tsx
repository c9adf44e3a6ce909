/** The button that loads the next page of a list. */
import { Button } from "./Button";
import { useText } from "./strings";

export function ShowMore({ pages }: { pages: { busy: boolean; more: () => void } }) {
  const t = useText();
  return (
    <Button className="self-center" busy={pages.busy} onClick={pages.more}>
      {t("showMore")}
    </Button>
  );
}
