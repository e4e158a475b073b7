import { execFileSync } from "node:child_process";

const pathOf = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** A name for loopback that the browser does not trust, as it would not trust an address on a home network. */
export const INSECURE_HOST = "table.test";

/** The drivers load on first use, since the quick suite reads these files and runs none of their tests. */
export const launchChromium = async () =>
  (await import("playwright-core")).chromium.launch({
    executablePath: pathOf("chromium"),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    ],
  });

/** Whatever Firefox would fetch for itself goes to a closed port on loopback. */
const NO_NETWORK = {
  "network.proxy.type": 1,
  "network.proxy.socks": "127.0.0.1",
  "network.proxy.socks_port": 1,
  "network.proxy.socks_remote_dns": true,
  "network.proxy.failover_direct": false,
  "network.dns.forceResolve": "127.0.0.1",
};

/** Tests change the address more often than Firefox allows a page to. */
const QUICK_NAVIGATION = { "dom.navigation.locationChangeRateLimit.count": 0 };

/** Playwright drives only a Firefox of its own making. */
export async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  return launch({
    browser: "firefox",
    executablePath: pathOf("firefox-esr"),
    extraPrefsFirefox: { ...NO_NETWORK, ...QUICK_NAVIGATION },
  });
}
