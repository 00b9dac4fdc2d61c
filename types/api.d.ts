/** The API's types for the page, as `import("#api").State`. `npm run types` writes schema.d.ts. */
import type { paths } from "./schema.js";

export type * from "./schema.js";

type Segments<Path> = Path extends `${infer Head}/${infer Tail}` ? [Head, ...Segments<Tail>] : [Path];
type Open<Parts> = { [Index in keyof Parts]: Parts[Index] extends `{${string}}` ? string : Parts[Index] };

/** The routes that a path, such as `/api/tables/${string}/moves`, could lead to. */
type Routes<Path> = {
  [Route in keyof paths]: Segments<Path> extends Open<Segments<Route>> ? paths[Route] : never;
}[keyof paths];

type Content<Message> = Message extends { content: infer ByType } ? ByType[keyof ByType] : never;
type Success<Operation> = Operation extends { responses: infer ByStatus }
  ? Content<ByStatus[keyof ByStatus & (200 | 201)]>
  : never;
type Sent<Operation> = Operation extends { requestBody?: infer Body } ? Content<Body> : never;
type Operations<Path, Method> = Routes<Path>[Method & keyof Routes<Path>];
type OrUnknown<Type> = [Type] extends [never] ? unknown : Type;
type Sending = "post" | "put" | "patch" | "delete";

/** What may be sent to a path. */
export type BodyFor<Path> = Path extends unknown ? OrUnknown<Sent<Operations<Path, Sending>>> : never;

/** What a path answers, with a body or with none. It is unknown for a path that is only known as a string. */
export type AnswerTo<Path, Body = undefined> = Path extends unknown
  ? OrUnknown<Success<Operations<Path, [Body] extends [undefined] ? "get" | "delete" : Sending>>>
  : never;
