import { z } from "zod";
import { postJson } from "../../advisor/http.ts";
import type { Config } from "../config.ts";
import type { Work } from "../project.ts";
import { validated } from "../stored.ts";
import type { Tracker } from "./tracker.ts";

const issue = z.object({ identifier: z.string() });
const ids = z.object({ nodes: z.array(z.object({ id: z.string() })) });

export function linearTracker(work: Work, config: Extract<Config["tracker"], { kind: "linear" }>): Tracker {
  const ask = async <T>(query: string, variables: object, schema: z.ZodType<T>): Promise<T> => {
    // An API key goes without "Bearer".
    const authorization = work.env[config.apiKeyEnv];
    if (!authorization) throw new Error(`${config.apiKeyEnv} is not set; export it, or put it in the credentials`);
    const post = { headers: { authorization }, timeoutSeconds: 60, signal: work.signal };
    const { data, errors } = Object(await postJson(config.url, { query, variables }, post));
    if (errors?.length) throw new Error(`Linear answered: ${work.masks.all(String(errors[0].message))}`);
    return validated(data, schema, "Linear's answer");
  };
  // What is created carries an id of ours, so a request that is retried cannot create it twice.
  return {
    async find(marker) {
      const query = "query($marker: String!) " +
        "{ issues(includeArchived: true, filter: { description: { contains: $marker } }) { nodes { identifier } } }";
      const { issues } = await ask(query, { marker }, z.object({ issues: z.object({ nodes: z.array(issue) }) }));
      return issues.nodes[0]?.identifier;
    },
    async create(title, description) {
      const lookUp = "query($key: String!) { teams(filter: { key: { eq: $key } }) { nodes { id } } }";
      const { teams: { nodes: [team] } } = await ask(lookUp, { key: config.team }, z.object({ teams: ids }));
      if (!team) throw new Error(`Linear has no team with the key ${config.team}; correct tracker.team`);
      const query = "mutation($input: IssueCreateInput!) { issueCreate(input: $input) { issue { identifier } } }";
      const input = { id: crypto.randomUUID(), teamId: team.id, title, description };
      return (await ask(query, { input }, z.object({ issueCreate: z.object({ issue }) }))).issueCreate.issue.identifier;
    },
    async holds(id, marker) {
      const query = "query($id: String!, $marker: String!) " +
        "{ issue(id: $id) { description comments(filter: { body: { contains: $marker } }) { nodes { id } } } }";
      const schema = z.object({ issue: z.object({ description: z.string().nullable(), comments: ids }) });
      const { issue: { description, comments } } = await ask(query, { id, marker }, schema);
      return comments.nodes.length > 0 || (description ?? "").includes(marker);
    },
    async comment(issueId, body) {
      const query = "mutation($input: CommentCreateInput!) { commentCreate(input: $input) { success } }";
      const schema = z.object({ commentCreate: z.object({ success: z.literal(true) }) });
      await ask(query, { input: { id: crypto.randomUUID(), issueId, body } }, schema);
    },
  };
}
