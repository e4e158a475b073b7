import { request } from "node:http";
import { expect, test } from "vitest";
import { expectRefusal, sandbox, until } from "../support/cli";

const statusOf = (port, path, method = "GET") =>
  new Promise((resolve) =>
    request({ host: "127.0.0.1", port, path, method }, (response) => resolve(response.resume().statusCode)).end(),
  );

test("web serves on loopback the page that --out writes, and nothing else", async () => {
  const box = sandbox({ "secret.txt": "mine" });
  const server = box.start("web --port 0");
  await until(() => server.stdout.includes("\n"));
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(server.stdout);
  await box.run("web --out site/index.html");
  expect(await (await fetch(url)).text()).toBe(box.read("site/index.html"));
  const others = ["/secret.txt", "/../package.json", "/%2e%2e/web.html", "//"].map((path) => statusOf(port, path));
  expect(await Promise.all([...others, statusOf(port, "/", "POST")])).toEqual([404, 404, 404, 404, 405]);
  expect(await box.run(`web --port ${port}`)).toMatchObject({ code: 1, stderr: expect.stringContaining("is in use") });
  server.child.kill("SIGINT");
  expect((await server.done).code).toBe(130);
});

test("--out replaces its own page, but no other file unless forced", async () => {
  const box = sandbox({ "mine.html": "<p>mine" });
  expectRefusal(await box.run("web --out mine.html"), /--force/);
  expect(box.read("mine.html")).toBe("<p>mine");
  expect([(await box.run("web --out mine.html --force")).code, (await box.run("web --out mine.html")).code]).toEqual([
    0, 0,
  ]);
  expectRefusal(await box.run("web --out a.html --port 1"), /serves nothing/);
  expectRefusal(await box.run("web --port 70000"), /0 to 65,535/);
});

// One stray import of the statistics would add 120 KB.
test("the page stays small", async () => {
  const box = sandbox();
  await box.run("web --out page.html");
  expect(Buffer.byteLength(box.read("page.html"))).toBeLessThan(380_000);
});
