-- wrk's script. Its arguments are a file of requests, the number of threads, and a token.
-- Each line of the file has a method, a path and perhaps a JSON body, with tabs between them.

local threads = 0

function setup(thread)
  thread:set("place", threads)
  threads = threads + 1
end

function init(args)
  local stride, requests = tonumber(args[2]), {}
  for line in io.lines(args[1]) do
    local method, path, body = line:match("^(%u+)\t([^\t]+)\t?(.*)$")
    wrk.path = path
    if body == "" then
      requests[#requests + 1] = wrk.format(method, path)
    else
      local headers = { ["Content-Type"] = "application/json" }
      if args[3] then
        headers["Authorization"] = "Bearer " .. args[3]
      end
      requests[#requests + 1] = wrk.format(method, path, headers, body)
    end
  end
  -- Without this function wrk repeats one request, at its full speed.
  if #requests > 1 then
    request = function()
      place = place + stride
      return requests[place % #requests + 1]
    end
  end
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(summary.requests, summary.duration, latency:percentile(99), failed)
end
