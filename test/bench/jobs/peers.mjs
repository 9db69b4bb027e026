import { checkAmong, checkIncludes, idsOf, sessionIdIn } from "../checks.mjs";

// The SDK goes by file dates, so it is not held to the true order.
function listWithSdk({ peerHome, programs, store }, limit) {
  const { ms, output } = peerHome.node([programs.sdk, ...(limit ? [String(limit)] : [])]);
  const { callMs, sessions } = JSON.parse(output);
  checkAmong(idsOf(sessions), store.ids, limit);
  return { ms, callMs };
}

export const sdkProcess = (limit) => ({
  name: `Agent SDK, ${limit ?? "all"}`,
  measure: (scene) => listWithSdk(scene, limit).ms,
});

export const sdkCall = (limit) => ({
  name: `Agent SDK, ${limit}, the call alone`,
  measure: (scene) => listWithSdk(scene, limit).callMs,
});

/** ripgrep cannot tell conversation from the rest, so it may find more. */
export const ripgrep = (needleOf) => ({
  name: "rg -l -i -F",
  measure(scene) {
    const { text, inConversation } = needleOf(scene);
    const { ms, files } = scene.peerHome.ripgrep(text);
    checkIncludes(files.map(sessionIdIn), inConversation);
    return ms;
  },
});

export const bareNode = {
  name: "a bare Node start",
  measure: ({ peerHome, programs }) => peerHome.node([programs.empty]).ms,
};
