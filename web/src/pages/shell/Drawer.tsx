/** Shows the sidebar as a drawer, on a screen that is too narrow to keep it in view. */
import * as Radix from "@radix-ui/react-dialog";
import { setDrawerOpen } from "@/ui/drawer";
import { useFocusReturn } from "@/ui/focus";
import { Sidebar } from "./Sidebar";
import { useText } from "./strings";

export default function Drawer() {
  const t = useText();
  const returnFocus = useFocusReturn();
  return (
    <Radix.Root open onOpenChange={setDrawerOpen}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-30 animate-appear bg-scrim" />
        <Radix.Content
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
          className="fixed inset-y-0 start-0 z-30 flex w-76 max-w-[85vw] bg-backdrop shadow-float transition-transform outline-none starting:-translate-x-full"
        >
          <Radix.Title className="sr-only">{t("sidebar")}</Radix.Title>
          <Sidebar />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
