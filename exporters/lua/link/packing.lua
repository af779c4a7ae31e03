-- Run-length encoding of a finished piece's answers, most of which are the same from frame to frame.

-- Gives values and their counts in turn, or nil if that would be no shorter.
local function runs_of(answers)
    local runs, size, start, count = {}, 0, 1, #answers
    for index = 1, count do
        if answers[index + 1] ~= answers[index] then
            if size + 2 >= count then return nil end
            runs[size + 1], runs[size + 2] = answers[index], index + 1 - start
            size, start = size + 2, index + 1
        end
    end
    return runs
end

local function pack_piece(piece)
    local packed = {piece = piece, runs = {}}
    for id, answers in pairs(piece.answers) do
        packed.runs[id] = runs_of(answers)
        if packed.runs[id] then piece.answers[id] = nil end
    end
    return packed
end

local function unpack_piece(packed)
    local piece = copy(packed.piece)
    piece.answers = copy(piece.answers)
    for id, runs in pairs(packed.runs) do
        piece.answers[id] = {}
        for index = 1, #runs, 2 do extend(piece.answers[id], repeated(runs[index], runs[index + 1])) end
    end
    return piece
end
