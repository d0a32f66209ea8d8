/** Reads kibble's own files back. Fields, kinds and reasons that a newer kibble added are kept as they are. */
import { z } from "zod";
import type { Baseline, ComparedReport } from "../baseline/baseline.ts";
import { type CheckKind, isAlarm, type Proof, STATUSES } from "../judge/result.ts";
import type { Reason } from "../plan/reasons.ts";

const version = z.literal(1, { error: "this kibble reads version 1" });
const text = z.string().optional();
const number = z.number().optional();
const flag = z.boolean().optional();
const status = z.enum(STATUSES);
const alarm = z.enum(STATUSES.filter(isAlarm));
const reason = z.string().transform((code) => code as Reason);

const entry = z.object({ repo: z.string(), doc: text, text: z.string() });
const knownFinding = z.object({ repo: z.string(), doc: text, status: alarm, reason: z.string(), text: z.string() });

export const baselineSchema: z.ZodType<Baseline> = z.object({
  version,
  findings: z.array(knownFinding),
  verified: z.array(entry).default([]),
});

const line = z.looseObject({
  line: z.number(),
  endLine: number,
  cmd: z.string(),
  status,
  code: number,
  reason: reason.optional(),
  detail: text,
  output: text,
  seconds: number,
  assumptions: z.array(z.string()).optional(),
}).transform((read) => ({ ...read, endLine: read.endLine ?? read.line }));

const finding = z.looseObject({
  status: alarm,
  doc: text,
  line: number,
  endLine: number,
  reason,
  detail: z.string().default(""),
  cmd: text,
  code: number,
  output: text,
  diff: text,
  fix: z.looseObject({ find: z.string(), replace: z.string(), line: number }).optional(),
  baselined: flag,
  preexisting: flag,
  proof: z.string().transform((name) => name as Proof).optional(),
  assumptions: z.array(z.string()).optional(),
  hint: text,
});

const step = z.looseObject({ id: z.string(), heading: z.string().default(""), doc: text, lines: z.array(line) });

const check = z.looseObject({
  repo: z.string(),
  root: text,
  kind: z.string().transform((kind) => kind as CheckKind),
  status,
  seconds: z.number().default(0),
  detail: z.string().default(""),
  reason: reason.optional(),
  doc: text,
  line: number,
  image: text,
  module: text,
  steps: z.array(step).optional(),
  findings: z.array(finding).default([]),
});

export const reportSchema: z.ZodType<ComparedReport> = z.looseObject({
  version,
  run: z.looseObject({
    kibble: z.string(),
    runtime: z.string(),
    clean: z.boolean(),
    network: z.enum(["open", "install", "none"]),
    seconds: number,
    phases: z.record(z.string(), z.number()).optional(),
    shard: z.object({ index: z.int().min(1), count: z.int().min(1).max(999_999), deal: z.string().optional() })
      .refine(({ index, count }) => index <= count, "its index is past its count").optional(),
    empty: flag,
    interrupted: flag,
    strict: flag,
    narrowed: flag,
  }),
  warnings: z.array(z.string()).default([]),
  checks: z.array(check),
  fixedSinceBase: z.array(z.string()).optional(),
  leftOut: z.array(z.looseObject({ repo: z.string(), doc: z.string(), why: z.string() })).optional(),
  baseline: z.object({ fixed: z.array(knownFinding) }).optional(),
});
