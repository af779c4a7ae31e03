"""Listens on the loopback address, and carries bytes between each socket and its `Peer`."""

from dataclasses import dataclass
from functools import partial
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtNetwork import QAbstractSocket, QHostAddress, QNetworkProxy, QTcpServer, QTcpSocket

from model.errors import InputError
from model.live import limits
from model.live.game import LiveGame
from model.live.link_file import LinkAddress, last_address, publish
from model.live.messages import Proof
from model.live.peer import Peer

_READ_BYTES = 256 * 1024
"""Qt holds no more than this of a socket, so a game that floods it only fills its own buffer."""
_SLICE_SECONDS = 0.005


@dataclass(eq=False)
class _Connection:
    socket: QTcpSocket
    peer: Peer
    game: LiveGame | None = None


class LinkServer(QObject):
    attached = Signal(object)
    reported = Signal(object, object)
    """The game, which has already taken the report, and the report."""
    detached = Signal(object)
    """The game. Its peer has the problem, if there was one."""
    turned_away = Signal(str)
    """Why a peer that had not proved the secret was dropped."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.address: LinkAddress | None = None
        """None until it is listening."""
        self._listener = QTcpServer(self)
        self._listener.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
        self._listener.newConnection.connect(self._accept)
        self._connections: list[_Connection] = []
        self._seconds = QTimer(self, interval=1000)
        self._seconds.timeout.connect(self._pass_second)
        self._reading = QTimer(self, interval=0, singleShot=True)
        self._reading.timeout.connect(self._read_all)

    @property
    def games(self) -> list[LiveGame]:
        return [each.game for each in self._connections if each.game]

    def listen(self) -> None:
        """Also tells games to come here, and not to another window. Raises `InputError`."""
        if self.address is None:
            last, loopback = last_address(), QHostAddress(QHostAddress.SpecialAddress.LocalHost)
            if not (self._listener.listen(loopback, last.port) or self._listener.listen(loopback, 0)):
                raise InputError(f"Cuechart cannot listen for games: {self._listener.errorString()}.")
            self.address = LinkAddress(port=self._listener.serverPort(), secret=last.secret)
            self._seconds.start()
        publish(self.address)

    def close(self) -> None:
        self._listener.close()
        self._seconds.stop()
        self.address = None
        for each in list(self._connections):
            each.peer.close()
            self._hang_up(each)

    def _accept(self) -> None:
        while self.address and (socket := self._listener.nextPendingConnection()):
            socket.setReadBufferSize(_READ_BYTES)
            socket.setSocketOption(QAbstractSocket.SocketOption.LowDelayOption, 1)
            connection = _Connection(socket, Peer(self.address, partial(_write, socket)))
            self._connections.append(connection)
            socket.readyRead.connect(self._reading.start)
            socket.disconnected.connect(self._reading.start)
            if len(self._connections) > limits.PEERS:
                # Strangers must not keep a game out, so the one that has had longest to prove itself goes.
                oldest = next(each for each in self._connections if not each.game)
                oldest.peer.drop(f"there are more connections than the limit of {limits.PEERS}")
                self._hang_up(oldest)
        self._reading.start()

    def _read_all(self) -> None:
        for each in list(self._connections):
            self._read(each)

    def _read(self, connection: _Connection) -> None:
        socket, peer = connection.socket, connection.peer
        end = perf_counter() + _SLICE_SECONDS
        while not peer.is_closed:
            if perf_counter() > end:
                self._reading.start()
                return
            message = peer.next_message()
            if isinstance(message, Proof):
                connection.game = LiveGame(peer, message)
                self.attached.emit(connection.game)
            elif message and connection.game:
                connection.game.take(message)
                self.reported.emit(connection.game, message)
            elif socket.bytesAvailable():
                peer.feed(bytes(socket.read(_READ_BYTES).data()))
            elif socket.state() == QAbstractSocket.SocketState.ConnectedState:
                break
            else:
                peer.close()
        if peer.is_closed:
            self._hang_up(connection)

    def _pass_second(self) -> None:
        for each in self._connections:
            each.peer.pass_second(each.socket.bytesToWrite())
        self._read_all()

    def _hang_up(self, connection: _Connection) -> None:
        if connection in self._connections:
            self._connections.remove(connection)
            connection.socket.abort()
            connection.socket.deleteLater()
            if connection.game:
                self.detached.emit(connection.game)
            elif connection.peer.problem:
                self.turned_away.emit(connection.peer.problem)


def _write(socket: QTcpSocket, data: bytes) -> None:
    if socket.state() == QAbstractSocket.SocketState.ConnectedState:
        socket.write(data)
        socket.flush()
