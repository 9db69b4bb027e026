/** React and bundlers probe for optional lower-case members of components and modules. */
const isProbe = (target, key) =>
  key === "__esModule" || key === "then" || key === "toJSON" || (typeof target === "function" && !/^[A-Z]/.test(key));

/** Makes reading a missing member an error, where a plain object would give undefined and hide the gap. */
export function strict(name, members) {
  return new Proxy(members, {
    get(target, key) {
      if (typeof key === "symbol" || key in target || isProbe(target, key)) return target[key];
      throw new Error(`The stand-in host has no ${name}.${key}. If Raycast has, add it in test/support/raycast/api.`);
    },
  });
}
