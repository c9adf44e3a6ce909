/** Saves the moves of dropped cards, and shows each in its new column while the server is asked. */
import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import type { Status, Task } from "@/api";
import { changeTask } from "@/entities/tasks/actions";
import { asksFirst, openBelow } from "@/entities/tasks/board";
import { useErrorText } from "@/i18n/errors";
import { toast } from "@/ui/toast";

interface Move {
  task: Task;
  status: Status;
  /** The task's open subtasks. */
  open: Task[];
}

/** `tasks` are those on show, and `all` is the whole board. */
export function useMoves<T extends Task>(tasks: T[], all: Task[]) {
  const describeError = useErrorText();
  const [moves, setMoves] = useState<Move[]>([]);
  const settle = (move: Move) => setMoves((each) => each.filter((other) => other !== move));
  const { mutate } = useMutation({
    // One at a time, so that the last drop of a card is the one that counts.
    scope: { id: "moves" },
    mutationFn: ({ task, status }: Move) =>
      changeTask(task.id, { status, expected: { status: task.status } }),
    onError: (error) => toast(describeError(error)),
    onSettled: (_task, _error, move) => settle(move),
  });
  const placed = useMemo(
    () =>
      tasks.map((task) => {
        const move = moves.findLast((each) => each.task.id === task.id);
        return move ? { ...task, status: move.status } : task;
      }),
    [tasks, moves],
  );
  const waiting = moves.find(({ status, open }) => asksFirst(status, open));
  return {
    placed,
    /** The props of the dialog that a move is waiting for. */
    asking: waiting && { ...waiting, onClose: () => settle(waiting) },
    move: (dropped: Omit<Move, "open">) => {
      const move = { ...dropped, open: openBelow(all, dropped.task.id) };
      setMoves((earlier) => [...earlier, move]);
      if (!asksFirst(move.status, move.open)) mutate(move);
    },
  };
}
