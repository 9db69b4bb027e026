export const MASK = "[masked]";

const KEY_SHAPES = [
  String.raw`-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:[^]{0,8000}?-----END [A-Z ]*-----|(?:\s|\\n)*[\w+/=\s\\]*)`,
  String.raw`\bsk-(?:ant-|proj-|or-)[\w-]{12,}|\bsk-[A-Za-z0-9]{20,}`,
  String.raw`\b(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|shpat|sbp|dop_v1|lin_api)_\w{16,}|\b(?:npm|hf|gsk)_[A-Za-z0-9]{30,}`,
  String.raw`\b(?:glpat|xox[abeprs]|xapp|GOCSPX)-[\w-]{10,}|\bpypi-Ag[\w-]{30,}`,
  String.raw`\b(?:AKIA|ASIA)[A-Z0-9]{16}\b|\bAIza[\w-]{30,}|\bya29\.[\w-]{20,}|\bSG\.[\w-]{16,}\.[\w-]{16,}`,
  String.raw`\beyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]*`,
  String.raw`hooks\.slack\.com/services/[\w/]{20,}`,
];
const KEY = new RegExp(KEY_SHAPES.join("|"), "g");

// In each of these the first group is what leads up to the secret.
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,200}:)(?![$<{*[])[^\s/]{1,200}(?=@[\w[])/g;
const HEADER =
  /(\bauthorization["']?\s*[:=]\s*["']?(?:bearer|basic|token) +|\bBearer +(?=[\w.~+/-]*\d))[\w.~+/=-]{8,}/gi;
const CURL_USER = /(\bcurl\b[^\n]{0,200}? (?:-u|--user) +["']?[^\s:]+:)(?!\$)[^\s"']+/g;
const ASSIGNMENT =
  /(pass(?:word|wd|phrase)|[_.-](?:pass|pwd)|secret|token|credentials?|(?:api|access|private|secret|auth|signing|encryption|master|license|account)[_-]?key(?:[_-]base)?)(\\?["']?(?:[ \t]*(?::=|=>|=(?!=)|:)[ \t]*| is |(?<=--[\w-]{1,30}) ))(\\?"[^"\n]{1,300}"|'[^'\n]{1,300}'|[^\s"'`,;&]{1,500})/gi;

const PLACEHOLDER = /^[$<{%*[]|^(x+|\.+|…|your[_-].*)$/i;
const CODE =
  /[([{<]|^[A-Za-z_$][\w$]*(\??\.[A-Za-z_$][\w$]*)+[!)}]*$|^(true|false|null|nil|none|undefined|required|optional|password)\W*$/i;

const COMPUTED = /^[\w.]+([([]|[([].*[)\]])$|^process\.env\b|^(true|false|null|none)$/i;

export interface Masked {
  text: string;
  count: number;
}

/** Hides keys, tokens and passwords. Code that only handles one, such as `token = getToken()`, stays. */
export function maskSecrets(original: string): Masked {
  let count = 0;
  const hide = (lead = ""): string => (count++, lead + MASK);
  let text = original.replace(KEY, () => hide());
  for (const pattern of [URL_PASSWORD, HEADER, CURL_USER])
    text = text.replace(pattern, (_, lead: string) => hide(lead));
  text = text.replace(ASSIGNMENT, (_, name: string, sign: string, value: string, at: number, all: string) => {
    const fullName = /[\w.-]*$/.exec(all.slice(Math.max(0, at - 40), at))![0] + name;
    if (!isSecret(fullName, sign, value)) {
      // What is no secret itself may hold an assignment that is.
      const inner = maskSecrets(value);
      count += inner.count;
      return name + sign + inner.text;
    }
    const quote = /^\\?["']/.exec(value)?.[0] ?? "";
    return hide(name + sign + quote) + quote;
  });
  return { text, count };
}

export const masked = (text: string): string => maskSecrets(text).text;

/** For a text that was already cut, in which half a secret would not be recognised. */
export const maskedExcerpt = (text: string): string => masked(text.replace(/[!-~]+…$/, "…"));

function isSecret(name: string, sign: string, typed: string): boolean {
  const isQuoted = /^\\?["']/.test(typed);
  const value = isQuoted ? typed.replace(/^\\?["']|\\?["']$/g, "") : typed;
  const isPassword = /pass|pwd/i.test(name);
  if (value.length < 4 || PLACEHOLDER.test(value)) return false;

  const looksRandom = value.length >= 6 && /\d/.test(value) && /[a-z]/i.test(value) && !CODE.test(value);
  if (sign.endsWith(" is ")) return isPassword ? isQuoted || looksRandom : looksRandom && value.length >= 16;
  if (!/[:=]/.test(sign)) return !value.startsWith("-") && (isQuoted || looksRandom);
  if (isQuoted)
    return isPassword ? !/^\W*password\W*$/i.test(value) : !value.includes(" ") && (value.length >= 8 || looksRandom);
  // As in a .env file, a URL or a flag, where the value cannot be a variable.
  if (sign === "=" && (name === name.toUpperCase() || name.startsWith("-"))) return !COMPUTED.test(value);
  return looksRandom || (isPassword && /^[a-z]{8,}$|^\d{4,}$|^\w+[!@#%^*]\S*$/.test(value) && !CODE.test(value));
}
