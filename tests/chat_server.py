"""A stand-in for an OpenAI-style chat server, on loopback."""

import json
import math
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ChatServer(ThreadingHTTPServer):
    """It answers "no violation" if the case says who represented the applicant before the Court."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.headers, self.failures = [], [], []
        self.answer = lambda case: "no violation" if "before the Court" in case else "violation"
        self.has_logprobs, self.refused, self.context, self.delay = True, (), math.inf, 0
        self.busy = self.most_busy = 0
        self.lock = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that has timed out is gone."""

    def reply(self, request):
        if self.failures:
            return self.failures.pop(0)
        for option in set(self.refused) & request.keys():
            return 400, {
                "error": {"message": f"Unsupported parameter: '{option}'", "param": option}
            }
        prompt = request["messages"][-1]["content"]
        text = self.answer(prompt.partition("<case>")[2].rpartition("</case>")[0])
        choice = {
            "index": 0,
            "finish_reason": "stop",
            "message": {"role": "assistant", "content": text},
        }
        if self.has_logprobs and request.get("logprobs"):
            first, *rest = text.split(" ")
            rival = "violation" if first == "no" else "no"
            tokens = [{first: 0.8, rival: 0.2}, *({f" {word}": 1} for word in rest)]
            choice["logprobs"] = {"content": list(map(_token, tokens))}
        usage = {
            "prompt_tokens": min(self.context, 2 * len(prompt.split())),
            "completion_tokens": 2,
        }
        return 200, {"id": "1", "object": "chat.completion", "choices": [choice], "usage": usage}


def _token(shares):
    top = [
        {"token": token, "logprob": math.log(share), "bytes": None}
        for token, share in shares.items()
    ]
    return top[0] | {"top_logprobs": top}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, request = (
            self.server,
            json.loads(self.rfile.read(int(self.headers["Content-Length"]))),
        )
        with server.lock:
            server.requests.append(request)
            server.headers.append({name.lower(): value for name, value in self.headers.items()})
            server.busy += 1
            server.most_busy = max(server.most_busy, server.busy)
            status, body = (
                server.reply(request) if self.path == "/v1/chat/completions" else (404, {})
            )
        time.sleep(server.delay)
        with server.lock:
            server.busy -= 1
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("retry-after-ms", "1")
        self.send_header("Location", f"{server.url}/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
