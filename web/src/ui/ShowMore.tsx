/** The foot of a list that has more pages. */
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
