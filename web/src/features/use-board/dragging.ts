/** Sets up dragging a card between columns: by mouse, by a long press, or by the keyboard. */
import {
  KeyboardSensor,
  MouseSensor,
  pointerWithin,
  TouchSensor,
  useSensor,
  useSensors,
  type Announcements,
  type CollisionDetection,
  type KeyboardCoordinateGetter,
} from "@dnd-kit/core";
import type { Status } from "@/api";
import { STATUSES } from "@/entities/tasks/board";
import { useStatusText } from "@/entities/tasks/strings";
import { useText } from "./strings";

const STEPS: Partial<Record<string, number>> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
};
const INSET = 6;

export function useDragging() {
  const t = useText();
  const statusText = useStatusText();
  const named = (id: unknown) => ({ status: statusText(id as Status) });
  const announcements: Announcements = {
    onDragStart: () => undefined,
    onDragOver: ({ over }) => (over ? t("isOver", named(over.id)) : undefined),
    onDragEnd: ({ over }) => (over ? t("dropped", named(over.id)) : t("notMoved")),
    onDragCancel: () => t("notMoved"),
  };
  return {
    collisionDetection: columnUnder,
    accessibility: { announcements, screenReaderInstructions: { draggable: t("moveHint") } },
    sensors: useSensors(
      useSensor(MouseSensor, { activationConstraint: { distance: 5 } }),
      useSensor(TouchSensor, { activationConstraint: { delay: 250, tolerance: 8 } }),
      useSensor(KeyboardSensor, { coordinateGetter: nextColumn, scrollBehavior: "auto" }),
    ),
  };
}

/** Finds the column under the pointer. With the keyboard, the card's top left corner is used. */
const columnUnder: CollisionDetection = (drag) => {
  const { left, top } = drag.collisionRect;
  const pointerCoordinates = drag.pointerCoordinates ?? { x: left + INSET, y: top + INSET };
  return pointerWithin({ ...drag, pointerCoordinates });
};

const nextColumn: KeyboardCoordinateGetter = (event, { context }) => {
  const step = STEPS[event.code];
  if (!step) return undefined;
  event.preventDefault();
  const next = STATUSES[STATUSES.indexOf(context.over?.id as Status) + step];
  const column = next && context.droppableRects.get(next);
  return column && { x: column.left + INSET, y: column.top + 4 * INSET };
};
