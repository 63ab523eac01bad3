import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** A network between one browser and Meno. It can be cut, and can refuse WebSockets as a school's proxy may. */
export async function startNetwork(target: string, passesSockets: boolean) {
  const open = new Set<Socket>();
  let up = true;
  const server = createServer((near) => {
    const far = connect(Number(new URL(target).port), "127.0.0.1");
    const drop = () => [near, far].map((end) => open.delete(end) && end.destroy());
    for (const end of [near, far]) open.add(end.on("error", drop).on("close", drop));
    near.on("data", (data) => {
      if (!up) drop();
      else if (!passesSockets && /^upgrade: websocket/im.test(String(data)))
        near.end("HTTP/1.1 403 Forbidden\r\n\r\n");
      else far.write(data);
    });
    far.pipe(near);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  const cut = () => {
    up = false;
    for (const end of open) end.destroy();
  };
  return {
    url: `http://meno.test:${(server.address() as AddressInfo).port}`,
    cut,
    mend: () => (up = true),
    stop: () => server.close() && cut(),
  };
}
