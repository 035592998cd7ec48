// Calls to the server. A refusal is thrown with the `control` that it is about, if there is one.
const STOPPED =
  "The studio's server has stopped. Run `glyphcast studio` again; your design is kept.";

export async function call(path, body, signal) {
  let response;
  try {
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    response = await fetch(`api/${path}`, body ? { method: "POST", body: sent, signal } : {});
  } catch (error) {
    throw signal?.aborted ? error : Object.assign(new Error(STOPPED), { stopped: true });
  }
  if (!response.ok)
    throw new Error(`The studio's server failed (${response.status}). Its terminal has the cause.`);
  if (response.headers.get("content-type") !== "application/json") return response;
  const answer = await response.json();
  if (answer.error) throw Object.assign(new Error(), answer.error);
  return answer;
}

export async function upload(file) {
  if (file.size > 64 * 2 ** 20)
    throw new Error(`${file.name} is over 64 MiB, the most that the studio takes.`);
  return (await call(`upload?name=${encodeURIComponent(file.name)}`, file)).name;
}

// Gives the warnings that came with the file.
export async function download(path, order, signal) {
  const response = await call(path, order, signal);
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return JSON.parse(decodeURIComponent(response.headers.get("x-warnings") ?? "[]"));
}
