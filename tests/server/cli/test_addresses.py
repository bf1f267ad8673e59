import os

from whist_server.cli import addresses
from whist_server.session.invites import SiteUrls


def welcome(host):
    return addresses.welcome(host, 80, SiteUrls(network=addresses.network_url(host, 80)))


def test_beyond_loopback_the_host_is_given_an_address_for_friends(monkeypatch):
    monkeypatch.setattr(addresses, "_own_address", lambda: "192.168.1.5")
    monkeypatch.setattr(os, "environ", {})
    for everywhere in ("0.0.0.0", "::"):
        play, friends, stop = welcome(everywhere).splitlines()
        assert play == "Short Whist is open at http://127.0.0.1:80/"
        assert friends.startswith("Friends on your network can use http://192.168.1.5:80/ ")
        assert "Ctrl-C" in stop
    assert "can use http://[2001:db8::1]:80/" in welcome("2001:db8::1")


def test_a_containers_own_address_is_offered_to_nobody(monkeypatch):
    monkeypatch.setattr(addresses, "_own_address", lambda: "172.17.0.2")
    monkeypatch.setenv("container", "docker")
    assert addresses.network_url("0.0.0.0", 8000) is None
    assert "your network" not in welcome("0.0.0.0")


def test_on_loopback_the_host_is_told_how_to_let_friends_in():
    assert all("--host 0.0.0.0" in welcome(host) for host in ("127.0.0.1", "::1", "localhost"))
