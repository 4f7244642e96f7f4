"""A player's evening in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from other_programs import require
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from serving import Server

DRIVER, XVFB = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
MISSING = "The test in WebKit is SKIPPED: it needs the packages webkit2gtk-driver and xvfb."


class Phone:
    def __init__(self, driver):
        self.driver = driver
        # A page is patched as it changes, so an element may go between finding it and using it.
        self.wait = WebDriverWait(driver, 40, 0.1, [WebDriverException])

    def run(self, script):
        return self.driver.execute_script(f"return {script}")

    def text(self):
        return self.run("document.body.innerText")

    def sees(self, words):
        self.wait.until(lambda _: words in self.text(), f"It never said {words!r}.")

    def click(self, by, what):
        # The page ignores a second tap for half a second.
        self.wait.until(lambda _: not self.run("document.querySelector('.tapped')"))
        self.wait.until(lambda driver: driver.find_element(by, what).click() is None, what)

    def press(self, words):
        self.click(By.XPATH, f'//button[starts-with(normalize-space(), "{words}")]')


@pytest.fixture
def phone():
    require(DRIVER and XVFB and BROWSER, MISSING)
    with ExitStack() as stack:
        command = [XVFB, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24"]
        screen = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        stack.enter_context(screen)
        stack.callback(screen.terminate)
        display = {"DISPLAY": f":{int(screen.stdout.readline())}", "GDK_BACKEND": "x11"}
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(BROWSER)
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(DRIVER, env=os.environ | display)
        # The driver has no such command, and Selenium leaves its 404 response unclosed.
        service.send_remote_shutdown_command = lambda: None
        yield Phone(stack.enter_context(webdriver.WebKitGTK(options, service)))


# Selenium's own WebKitGTK class passes this deprecated argument, and has no way to leave it out.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning:selenium")
def test_a_player_makes_a_character_rolls_and_gets_a_live_update(phone, campaign, referee):
    with ExitStack() as stack:
        server = Server(campaign.path)
        stack.callback(server.stop)
        phone.driver.get(server.address + campaign("link --invite Sam --world Harrow").strip())
        phone.press("Join the game")
        phone.press("Roll my character")
        phone.press("Harrow Rangers")
        phone.sees("accepted")
        while "mustered out" not in phone.text():
            step = phone.run("document.querySelector('.step').id")
            phone.click(By.XPATH, '(//*[@class="choices"]//button)[last()]')
            phone.wait.until(
                lambda _, step=step: phone.run("document.querySelector('.step').id") != step
            )
        phone.driver.find_element(By.NAME, "name").send_keys("Ro Vance")
        phone.press("Join the party")
        phone.sees("Ro Vance joins the campaign")

        referee.submit("/referee/task", difficulty=8, ask=campaign.id("Vance"), note="the ledge")
        phone.press("Roll the dice")
        phone.sees("Ro Vance (the ledge) tries")
        campaign("note 'The avalanche comes down.'")
        phone.sees("The avalanche comes down.")
        assert phone.run("['offline', 'too-old'].every(id => document.getElementById(id).hidden)")
