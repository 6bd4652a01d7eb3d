"""GDB's side of its remote protocol."""

import re


class Remote:
    def __init__(self, incoming, outgoing):
        self.incoming, self.outgoing, self.printed = incoming, outgoing, ""

    def send_bytes(self, data):
        self.outgoing.write(data)
        self.outgoing.flush()

    def send(self, packet):
        content = packet.encode("latin-1")
        self.send_bytes(b"$%s#%02x" % (content, sum(content) % 256))

    def packet(self):
        data = b""
        while data[-3:-2] != b"#":
            byte = self.incoming.read(1)
            assert byte, "the stub has gone"
            data += byte
        content, checksum = re.fullmatch(rb"\+*\$(.*)#(..)", data, re.DOTALL).groups()
        assert int(checksum, 16) == sum(content) % 256
        return content.decode("latin-1")

    def answer(self):
        while (packet := self.packet()).startswith("O") and packet != "OK":
            self.printed += bytes.fromhex(packet[1:]).decode()
        return packet

    def ask(self, packet):
        self.send(packet)
        return self.answer()

    def monitor(self, command):
        self.printed = ""
        assert self.ask(f"qRcmd,{command.encode().hex()}") == "OK"
        return self.printed

    def value(self, expression):
        return int(self.monitor(f"print {expression}").split()[0][1:], 16)

    def register(self, number):
        return int(self.ask(f"p{number:x}"), 16)
