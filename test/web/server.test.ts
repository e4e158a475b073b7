import { request } from "node:http";
import { expect, test } from "vitest";
import { expectRefusal, sandbox, UNIX, until } from "../support/cli";

const statusOf = (port, path, method = "GET") =>
  new Promise((resolve) =>
    request({ host: "127.0.0.1", port, path, method }, (response) => resolve(response.resume().statusCode)).end(),
  );

test("web serves on loopback the site that --out writes, and nothing else", async () => {
  const box = sandbox({ "secret.txt": "mine" });
  const server = box.start("web --port 0");
  await until(() => server.stdout.includes("\n"));
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(server.stdout);
  await box.run("web --out site/");
  expect(await (await fetch(url)).text()).toBe(box.read("site/index.html"));
  for (const name of ["manifest.json", "service-worker.js"])
    expect(await (await fetch(url + name)).text()).toBe(box.read(`site/${name}`));
  const others = ["/secret.txt", "/../package.json", "/%2e%2e/web.html", "//"].map((path) => statusOf(port, path));
  expect(await Promise.all([...others, statusOf(port, "/", "POST")])).toEqual([404, 404, 404, 404, 405]);
  expect(await box.run(`web --port ${port}`)).toMatchObject({ code: 1, stderr: expect.stringContaining("is in use") });
  server.child.kill("SIGINT");
  expect((await server.done).code).toBe(UNIX ? 130 : null);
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

test("--out replaces its own site, and leaves a folder's other files", async () => {
  const box = sandbox({ "blog/icon.png": "mine", "site/notes.txt": "mine" });
  expectRefusal(await box.run("web --out blog"), /icon.png is another file/);
  expect([(await box.run("web --out site")).code, (await box.run("web --out site")).code]).toEqual([0, 0]);
  await box.run("web --out page.html");
  const linksManifest = ["site/index.html", "page.html"].map((name) => box.read(name).includes('href="manifest.json"'));
  expect([box.read("blog/icon.png"), box.read("site/notes.txt"), linksManifest]).toEqual([
    "mine",
    "mine",
    [true, false],
  ]);
});

// One stray import of the statistics would add 120 KB.
test("the page stays small", async () => {
  const box = sandbox();
  await box.run("web --out page.html");
  expect(Buffer.byteLength(box.read("page.html"))).toBeLessThan(400_000);
});
