/** The engine's answer to a request that it will not do. */
export class Refusal extends Error {}
