import { defineText } from "@/i18n/text";
import { KIND_PHRASES } from "./kinds";

export const useKindText = defineText("inbox-kinds", KIND_PHRASES);
