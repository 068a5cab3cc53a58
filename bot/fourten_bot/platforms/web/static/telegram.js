// The Mini App bridge. Telegram's own script is not used, since its host is often blocked.

const WEB_CLIENT = "https://web.telegram.org";
const COLOURS = { page: "secondary_bg_color", surface: "section_bg_color", text: "text_color" };
const launch = new URLSearchParams(location.hash.slice(1));

/** The signed data that Telegram opened the page with, or nothing. */
export const launchData = launch.get("tgWebAppData");

/**
 * Whether there was a client to send it to. An older one ignores what it does not know.
 * @param {string} eventType
 * @param {object | string} eventData
 */
function post(eventType, eventData = "") {
  const app = window.TelegramWebviewProxy;
  if (!launchData || (!app && parent === window)) return false;
  if (app) app.postEvent(eventType, JSON.stringify(eventData));
  else parent.postMessage(JSON.stringify({ eventType, eventData }), WEB_CLIENT);
  return true;
}

/** @param {() => void} onBack */
export function connect(onBack) {
  /** @type {TelegramReceiver["receiveEvent"]} */
  const receiveEvent = (name, data) => {
    if (name === "back_button_pressed") onBack();
    if (name === "theme_changed") applyTheme(data?.theme_params);
    if (name === "safe_area_changed") applyInsets("safe-area", data);
    if (name === "content_safe_area_changed") applyInsets("content-safe-area", data);
  };
  window.TelegramGameProxy = { receiveEvent };
  window.Telegram = { WebView: { receiveEvent } };
  addEventListener("message", ({ origin, data }) => {
    const event = origin === WEB_CLIENT && parsed(data);
    if (event) receiveEvent(event.eventType, event.eventData);
  });
  applyTheme(parsed(launch.get("tgWebAppThemeParams")));
  post("web_app_request_theme");
  post("web_app_request_safe_area");
  post("web_app_request_content_safe_area");
  // Or dragging a tile downwards would close the app.
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  post("web_app_expand");
  post("web_app_ready");
}

/** @param {string | null} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}

/** @param {Record<string, string | undefined> | null | undefined} theme */
function applyTheme(theme) {
  if (!theme?.bg_color) return;
  const { dataset, style } = document.documentElement;
  const [red = 0, green = 0, blue = 0] = (theme.bg_color.match(/\w\w/g) ?? []).map((pair) =>
    Number.parseInt(pair, 16),
  );
  dataset.theme = 0.299 * red + 0.587 * green + 0.114 * blue < 120 ? "dark" : "light";
  for (const [ours, theirs] of Object.entries(COLOURS)) {
    const otherwise = ours === "text" ? undefined : theme.bg_color;
    style.setProperty(`--${ours}`, theme[theirs] ?? otherwise ?? null);
  }
}

/**
 * @param {string} area
 * @param {Record<string, number> | undefined} insets
 */
function applyInsets(area, insets) {
  for (const [side, size] of Object.entries(insets ?? {})) {
    document.documentElement.style.setProperty(`--tg-${area}-inset-${side}`, `${size}px`);
  }
}

/** @param {boolean} shown */
export function showBack(shown) {
  post("web_app_setup_back_button", { is_visible: shown });
}

/** @param {"right" | "wrong"} verdict */
export function vibrate(verdict) {
  const notification_type = verdict === "right" ? "success" : "error";
  post("web_app_trigger_haptic_feedback", { type: "notification", notification_type });
}

/**
 * Opens Telegram's own choice of chat. False if the page is not inside Telegram.
 * @param {string} text
 * @param {string} url
 */
export function shareInTelegram(text, url) {
  const query = `url=${encodeURIComponent(url)}&text=${encodeURIComponent(text)}`;
  return post("web_app_open_tg_link", { path_full: `/share/url?${query}` });
}
