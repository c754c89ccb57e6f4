import { signal } from "@preact/signals";

export const TABS = ["Watch", "Edit", "Make", "Keep"] as const;
export type Tab = (typeof TABS)[number];

export const tab = signal<Tab>("Watch");
