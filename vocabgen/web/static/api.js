// Call the server as the signed-in teacher. A failure throws an Error with the server's message.

const SILENT = "vocabgen is not answering. Check that it is still running, and try again.";
const SIGNED_OUT = "You were signed out. Reload this page and sign in again.";

async function send(method, url, body, signal) {
  const headers = { "X-CSRF-Token": document.querySelector("meta[name=csrf]").content };
  if (body !== undefined && !(body instanceof FormData || body instanceof URLSearchParams)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(url, { method, headers, body, signal }).catch(() => {
    throw new Error(SILENT);
  });
  if (response.ok) return response;
  if ([401, 403].includes(response.status)) throw new Error(SIGNED_OUT);
  const { error } = await response.json().catch(() => ({
    error: { message: response.status === 413 ? "That is too much to send at once." : SILENT },
  }));
  throw Object.assign(new Error(), error, { message: error.message.replace(/`([^`]*)`/g, "“$1”") });
}

export async function call(method, path, body) {
  return (await send(method, `/api/v1${path}`, body)).json();
}

// Ask one of the pages' own routes, which lie outside the API.
export async function post(url, body, signal) {
  return (await send("POST", url, body, signal)).json();
}

// Save what a route of the API answers, under the name that it gives.
export async function download(method, path, body) {
  const response = await send(method, `/api/v1${path}`, body);
  const disposition = response.headers.get("Content-Disposition");
  const encoded = disposition.match(/filename\*=UTF-8''([^;]+)/);
  const link = document.createElement("a");
  link.download = encoded ? decodeURIComponent(encoded[1]) : disposition.match(/filename="?([^";]+)/)[1];
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
