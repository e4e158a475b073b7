export const PASSWORD_VARIABLE = "YAHTZEE_SIM_REDIS_PASSWORD";

/** Our environment without the Redis password, because bots' logs are shown and saved. */
export function botEnvironment(): Record<string, string> {
  const { [PASSWORD_VARIABLE]: _, ...rest } = process.env;
  return rest as Record<string, string>;
}
