/** A column that accepts files dropped anywhere on it. */
import { Paperclip } from "lucide-react";
import { useState, type DragEvent, type ReactNode } from "react";
import { useText } from "./strings";

export function DropZone({
  onFiles,
  children,
}: {
  onFiles?: (files: FileList) => void;
  children: ReactNode;
}) {
  const t = useText();
  const [over, setOver] = useState(false);
  const withFiles = (handle: (files: FileList) => void) => (event: DragEvent) => {
    const target = event.target as Element;
    if (!event.dataTransfer.types.includes("Files") || target.matches("[type=file]")) return;
    // Otherwise the browser leaves the app to show the file.
    event.preventDefault();
    // React also brings the events of a dialog here.
    if (event.currentTarget.contains(target)) handle(event.dataTransfer.files);
  };
  return (
    <div
      className="relative flex min-h-0 grow flex-col"
      onDragOver={withFiles(() => setOver(onFiles !== undefined))}
      onDrop={withFiles((files) => {
        setOver(false);
        onFiles?.(files);
      })}
    >
      {children}
      {over && (
        <div
          onDragLeave={() => setOver(false)}
          className="absolute inset-0 z-20 flex animate-appear items-center justify-center gap-2 bg-accent-wash/90 font-medium text-accent outline-2 -outline-offset-12 outline-dashed *:pointer-events-none"
        >
          <Paperclip />
          {t("drop")}
        </div>
      )}
    </div>
  );
}
