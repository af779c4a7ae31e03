# These pictures are a few flat shapes each, and need no image files.
init python:
    class Shapes(renpy.Displayable):
        """A shape is a colour and numbers: x, y and radius; or x, y, width and height; or corners."""

        def __init__(self, *shapes):
            renpy.Displayable.__init__(self)
            self.shapes = shapes

        def render(self, width, height, shown, animated):
            render = renpy.Render(1120, 630)
            canvas = render.canvas()
            for shape in self.shapes:
                colour, numbers = shape[0], shape[1:]
                if len(numbers) == 3:
                    canvas.circle(colour, numbers[:2], numbers[2])
                elif len(numbers) == 4:
                    canvas.rect(colour, numbers)
                else:
                    canvas.polygon(colour, list(zip(numbers[::2], numbers[1::2])))
            return render

    def house(x, top, width):
        return [
            ("#352c4d", x, top, width, 430 - top),
            ("#271f3b", x - 14, top, x + width // 2, top - 80, x + width + 14, top),
            ("#f0b866", x + 28, top + 36, 26, 36),
            ("#f0b866", x + width - 54, top + 36, 26, 36),
        ]

    def person(clothes, hair, *extras):
        body = [(clothes, 270, 340, 350, 340, 410, 630, 210, 630), (hair, 310, 275, 70), ("#e8bd9a", 310, 292, 56)]
        eyes = [("#271f3b", 290, 290, 5), ("#271f3b", 330, 290, 5)]
        return Shapes(*(body + eyes + list(extras)))

    dusk = [
        ("#3b3566", 0, 0, 1120, 190), ("#6b4a78", 0, 190, 1120, 110), ("#b9687a", 0, 300, 1120, 130),
        ("#f6e7c1", 930, 110, 34), ("#4a4058", 0, 430, 1120, 200),
    ]
    well = [("#6f6785", 470, 420, 120, 70), ("#271f3b", 476, 350, 8, 70), ("#271f3b", 576, 350, 8, 70),
        ("#8a4b3c", 456, 355, 530, 315, 604, 355)]
    wares = [(("#c77d2e", "#5b8a5a", "#4a8fd4", "#c2569b")[n % 4], 70 + n * 53 % 1000, 112 + n % 3 * 110, 30, 48)
        for n in range(19)]

image square = Shapes(*(dusk + house(40, 250, 170) + house(250, 290, 150) + house(660, 270, 180) + house(890, 240, 190) + well))
image shop = Shapes(("#4b3328", 0, 0, 1120, 630), ("#33221b", 0, 490, 1120, 140),
    *([("#7a5236", 40, 160 + n * 110, 1040, 14) for n in range(3)] + wares))
image gate = Shapes(*(dusk + [("#57506e", 0, 210, 1120, 220), ("#14121f", 560, 330, 90), ("#14121f", 470, 330, 181, 100)]
    + [("#57506e", n * 80, 175, 48, 36) for n in range(14)]))
image mill = Shapes(("#14142b", 0, 0, 1120, 630), ("#f6e7c1", 930, 110, 34), ("#1d2a4a", 0, 430, 1120, 200),
    ("#271f3b", 240, 200, 260, 230), ("#1c172c", 220, 200, 370, 100, 520, 200), ("#3d2f2c", 560, 360, 110),
    ("#14142b", 560, 360, 88), ("#3d2f2c", 460, 352, 200, 16), ("#3d2f2c", 552, 260, 16, 200))
image glow = Transform(Shapes(("#f0b866", 560, 300, 150), ("#fff3c4", 560, 262, 12)), alpha=0.35)

image girl = person("#c2569b", "#5a3423", ("#f6e7c1", 256, 240, 240, 170, 284, 218), ("#f6e7c1", 364, 240, 380, 170, 336, 218))
image mabel = person("#c77d2e", "#cfcad6", ("#cfcad6", 310, 200, 28), ("#f3ecdf", 280, 400, 340, 400, 366, 630, 254, 630))
image guard = person("#5b8a5a", "#8d93a3", ("#8d93a3", 236, 252, 148, 16), ("#7a5236", 426, 190, 10, 440),
    ("#cfd4e0", 416, 194, 431, 130, 446, 194))
