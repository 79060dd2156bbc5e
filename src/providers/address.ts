import ipaddr from "ipaddr.js";

// Suffixes that public DNS never resolves, and Kubernetes' short form.
const PRIVATE_NAME = /\.(localhost|local|internal|home\.arpa|svc)$/;

/** A URL's host name without IPv6 brackets or a closing dot. */
function bareHost(hostname: string): string {
  return hostname.replace(/^\[|\]$|\.$/g, "");
}

function findRange(address: string): string | undefined {
  return ipaddr.isValid(address) ? ipaddr.process(address).range() : undefined;
}

export function isLoopbackHost(hostname: string): boolean {
  const host = bareHost(hostname);
  const range = findRange(host);
  return range === "loopback" || range === "unspecified" || /(^|\.)localhost$/.test(host);
}

/** Whether a URL's host is on this machine or a private network, judged without a DNS lookup. */
export function isPrivateHost(hostname: string): boolean {
  const host = bareHost(hostname);
  const range = findRange(host);
  if (range === undefined) return !host.includes(".") || PRIVATE_NAME.test(host);
  return isLoopbackHost(host) ||
    ["private", "uniqueLocal", "linkLocal", "carrierGradeNat"].includes(range);
}
